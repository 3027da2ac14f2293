"""Wikipedia's HTML, in any skin, to prose and links."""
