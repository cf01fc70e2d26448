# Asks the command, so that it cannot go stale.
ingot completion fish | source
