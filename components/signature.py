"""Proof that a SMILES coming back from a browser is one that this process sent out.

Only canonical SMILES that a worker has parsed are ever signed.
"""

import hashlib
import hmac
import secrets

_KEY = secrets.token_bytes(32)


def sign(smiles: str) -> str:
    # Unlike `hmac.digest`, this keeps the GIL, which a figure would give up for every point.
    return hashlib.blake2s(smiles.encode(errors="replace"), key=_KEY, digest_size=10).hexdigest()


def is_signed(smiles: str, signature: str) -> bool:
    return signature.isascii() and hmac.compare_digest(sign(smiles), signature)
