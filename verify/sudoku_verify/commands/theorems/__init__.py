"""`theorems`: what Lean proves end to end."""
