"""The only code that talks to a model or an embedder."""
