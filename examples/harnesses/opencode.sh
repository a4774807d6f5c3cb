#!/bin/sh
# Plays one episode with opencode: `npm install --global opencode-ai`.

# Its settings and sessions stay in the scratch folder, apart from yours and other episodes'.
export XDG_CONFIG_HOME="$TMPDIR/config" XDG_DATA_HOME="$TMPDIR/data"
export XDG_CACHE_HOME="$TMPDIR/cache" XDG_STATE_HOME="$TMPDIR/state"
export OPENCODE_DISABLE_CLAUDE_CODE=1 OPENCODE_DISABLE_EXTERNAL_SKILLS=1
# It would fetch updates, a catalogue of models, plug-ins and language servers.
export OPENCODE_DISABLE_AUTOUPDATE=1 OPENCODE_DISABLE_MODELS_FETCH=1 npm_config_offline=true
export OPENCODE_DISABLE_DEFAULT_PLUGINS=1 OPENCODE_DISABLE_LSP_DOWNLOAD=1
# The model gets the episode's tools alone, and not opencode's shell, files or web access.
export OPENCODE_CONFIG_CONTENT='{
  "model": "relay/model",
  "share": "disabled",
  "permission": {"*": "deny", "desk_*": "allow"},
  "mcp": {"desk": {"type": "remote", "url": "{env:DESKGYM_MCP_URL}", "oauth": false}},
  "provider": {
    "relay": {
      "npm": "@ai-sdk/openai-compatible",
      "options": {"baseURL": "{env:OPENAI_BASE_URL}"},
      "models": {"model": {}}
    }
  }
}'
exec opencode run <"$DESKGYM_TASK_FILE"
