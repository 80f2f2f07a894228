"""The services that the pages ask for, made of the store and the queue."""
