"""What lies where in a DSH home. Nothing here writes to one."""
