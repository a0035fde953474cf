"""The hopper pass: needs mentions with their arguments; provides COMPATIBLE edges and hoppers."""
