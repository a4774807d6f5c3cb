spec_version: 1
name: deskgym
version: 0.1.0
type: space
runtime: fastapi
port: 7860
validation:
  reward:
    # A wrong move can take back what earlier steps earned. Scores are from 0 to 1.
    range: [-1.0, 1.0]
    oracle_tolerance: 0.0
    floor_margin: 0.1
  resources:
    cpu: 2.0
    memory_mb: 1024
    disk_mb: 2048
    episode_timeout_s: 600.0
  capabilities:
    verifier:
      kind: reward_channel
  types:
    tags: [email, planning, text]
