# shellcheck shell=bash
# Asks the command, so that it cannot go stale.
eval "$(ingot completion bash)"
