# Before unions and sized types: it only carries them.
hero := class<final><persistable>:
    Version:int = 2
