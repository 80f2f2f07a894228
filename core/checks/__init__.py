"""Things that a reviewer would ask about a study."""
