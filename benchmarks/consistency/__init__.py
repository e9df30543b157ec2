"""Whether people keep their facts over 40 turns and three weeks, and their view under pressure."""
