"""The dashboard: static/ runs in the browser, and api.py answers it."""
