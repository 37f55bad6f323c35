"""One module a command. Each has ``register(commands)``, and imports heavy code only when it runs."""
