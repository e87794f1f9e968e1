"""What is kept of a child's practice, and what is made of it."""
