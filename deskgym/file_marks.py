"""What tells Deskgym's own files from an author's data, which is a part of the code's hash."""

# The application id in the header of a store's SQLite file.
STORE_MARK = b"Dgym"
# The file that makes a folder a run, and a key that the file has in every format.
RUN_MANIFEST = "run.json"
RUN_MANIFEST_KEY = "deskgym_version"
