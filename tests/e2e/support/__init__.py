"""What the end-to-end tests share. All of it follows docs/ alone, and so checks that the docs suffice."""
