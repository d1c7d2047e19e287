legacy: { charset: [ascii] }
programs:
  RESTOCK:
    target: { sources: [java], main: Restock, args: [file] }
