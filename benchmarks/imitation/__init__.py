"""Teaches a small model an office level from exported demonstrations, and measures the change."""
