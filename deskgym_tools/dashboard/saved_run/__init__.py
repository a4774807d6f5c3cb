"""`deskgym view`: the dashboard's page, answered from a saved run in place of a stack."""
