"""The scripts that fit the package's weights."""
