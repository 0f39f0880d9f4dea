"""Why a turn took its time and tokens. Pure functions of a fold, and of rows that have been read again."""
