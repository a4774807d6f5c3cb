"""The inbox family's scenarios: their file formats, the classic three and the generator."""
