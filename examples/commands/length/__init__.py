"""`tuner length`: an example of a command. Copy this folder into `tuner/commands/`."""
