"""What every lesson shares. docs/lessons.md shows how to add one."""
