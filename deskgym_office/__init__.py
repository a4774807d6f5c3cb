"""The office: a whole working day as an executive's assistant."""
