"""Noise_XX_25519_ChaChaPoly_SHA256, from the specification. It shares no code with the programs."""
import hashlib
import hmac

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

NAME = "Noise_XX_25519_ChaChaPoly_SHA256"
PATTERN = [["e"], ["e", "ee", "s", "es"], ["s", "se"]]
KEY_SIZE = 32
TAG_SIZE = 16


def nonce_of(counter):
    return bytes(4) + counter.to_bytes(8, "little")


def seal(key, counter, associated, plaintext):
    return ChaCha20Poly1305(key).encrypt(nonce_of(counter), plaintext, associated)


def unseal(key, counter, associated, ciphertext):
    return ChaCha20Poly1305(key).decrypt(nonce_of(counter), ciphertext, associated)


def derive_two_keys(chaining_key, material):
    secret = hmac.digest(chaining_key, material, "sha256")
    first = hmac.digest(secret, b"\x01", "sha256")
    return first, hmac.digest(secret, first + b"\x02", "sha256")


class Handshake:
    """One end. Keys are named as in the pattern: s is the static one, and e the ephemeral."""

    def __init__(self, is_initiator, prologue, static, ephemeral):
        self.is_initiator = is_initiator
        self.own = {"s": X25519PrivateKey.from_private_bytes(static),
                    "e": X25519PrivateKey.from_private_bytes(ephemeral)}
        self.remote = {}
        self.messages = iter(PATTERN)
        self.hash = self.chaining_key = NAME.encode()
        self.key = None
        self.counter = 0
        self.mix_hash(prologue)

    def mix_hash(self, data):
        self.hash = hashlib.sha256(self.hash + data).digest()

    def mix_secret(self, token):
        own, remote = token if self.is_initiator else reversed(token)
        secret = self.own[own].exchange(X25519PublicKey.from_public_bytes(self.remote[remote]))
        self.chaining_key, self.key = derive_two_keys(self.chaining_key, secret)
        self.counter = 0

    def encrypt(self, data):
        if self.key:
            data = seal(self.key, self.counter, self.hash, data)
            self.counter += 1
        self.mix_hash(data)
        return data

    def decrypt(self, data):
        plaintext = data
        if self.key:
            plaintext = unseal(self.key, self.counter, self.hash, data)
            self.counter += 1
        self.mix_hash(data)
        return plaintext

    def public_key(self, token):
        return self.own[token].public_key().public_bytes(Encoding.Raw, PublicFormat.Raw)

    def write(self, payload=b""):
        message = b""
        for token in next(self.messages):
            if token == "e":
                message += self.public_key("e")
                self.mix_hash(self.public_key("e"))
            elif token == "s":
                message += self.encrypt(self.public_key("s"))
            else:
                self.mix_secret(token)
        return message + self.encrypt(payload)

    def read(self, message):
        for token in next(self.messages):
            if token == "e":
                self.remote["e"], message = message[:KEY_SIZE], message[KEY_SIZE:]
                self.mix_hash(self.remote["e"])
            elif token == "s":
                self.remote["s"] = self.decrypt(message[:KEY_SIZE + TAG_SIZE])
                message = message[KEY_SIZE + TAG_SIZE:]
            else:
                self.mix_secret(token)
        return self.decrypt(message)

    def split(self):
        """The key that the initiator sends with, and then the responder's."""
        return derive_two_keys(self.chaining_key, b"")
