"""The built-in entity linker."""
