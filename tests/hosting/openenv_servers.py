"""Serves the examples' OpenEnv classes with OpenEnv's own server, on the port that it is given."""

import sys

import uvicorn
from dipg import DIPGAction, make_environment
from fastapi import FastAPI
from guess_env import GuessAction, GuessEnvironment
from jugs_env import JugsEnvironment
from openenv.core.env_server import CallToolAction, Observation, create_fastapi_app

app = FastAPI()
for path, environment, action in (
    ("/guess", GuessEnvironment, GuessAction),
    ("/jugs", JugsEnvironment, CallToolAction),
    ("/dipg", make_environment, DIPGAction),
):
    app.mount(path, create_fastapi_app(environment, action, Observation))
uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[1]), log_level="warning")
