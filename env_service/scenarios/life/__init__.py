"""The life family's scenarios: the file format, the classic ones and the generator."""
