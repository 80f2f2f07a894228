"""Proof that a SMILES coming back from a browser is one that this process sent out.

Only canonical SMILES that a worker has parsed are ever signed.
"""

import hmac
import secrets

_KEY = secrets.token_bytes(32)


def sign(smiles: str) -> str:
    return hmac.digest(_KEY, smiles.encode(errors="replace"), "sha256")[:10].hex()


def is_signed(smiles: str, signature: str) -> bool:
    return signature.isascii() and hmac.compare_digest(sign(smiles), signature)
