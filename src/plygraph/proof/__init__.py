"""Proofs: a search for who wins, the certificates that it leaves, and their checker. `docs/proofs.md` is the guide."""
