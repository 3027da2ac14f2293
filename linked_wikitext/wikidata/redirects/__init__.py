"""Wikipedia's redirects, from each form in which they are published."""
