"""Which files are credentials: the login files of well-known tools by their names, and private keys by their text."""

import os
import re

from wfind_index.urls.files import file_path, file_url, unquote_bytes, url_name

LARGEST_KEY = 64 << 10  # bytes, with its chain of certificates
KEY_WORDS = ("private key", "putty user key file", "age secret key", "privatekey")  # every key has one, as indexed

# Each is the end of a path.
_NAMES = r"""
    \.env (?:[._-][^/]+)? | [^/]+\.env | \.envrc | \.dev\.vars
  | [._]netrc | \.authinfo | \.git-credentials | git/credentials | \.htpasswd | \.smbcredentials | \.davfs2/secrets
  | \.pgpass | pgpass\.conf | \.my\.cnf | \.mylogin\.cnf | \.dbt/profiles\.yml | \.msmtprc | \.fetchmailrc
  | \.npmrc | \.pypirc | \.cargo/credentials(?:\.toml)? | \.gem/credentials | \.m2/settings(?:-security)?\.xml
  | \.?(?:composer|codex|containers|pypoetry)/auth\.(?:json|toml) | \.subversion/auth/.+
  | \.aws/(?:credentials | sso/cache/.+ | cli/cache/.+) | \.s3cfg | \.boto | \.passwd-s3fs | \.?rclone\.conf
  | gcloud/(?:[^/]+\.db | legacy_credentials/.+) | \.azure/[^/]*token[^/]* | \.databrickscfg
  | \.docker/config\.json | \.dockercfg | \.kube/config | (?:[^/]*\.)?kubeconfig | \.vault-token
  | \.terraformrc | credentials\.tfrc\.json | [^/]*\.tfstate
  | \.config/(?:gh/hosts\.yml | hub | glab-cli/config\.yml | github-copilot/[^/]+\.json | doctl/config\.yaml)
  | \.?huggingface/(?:stored_)?tokens? | \.?kaggle/kaggle\.json | \.streamlit/secrets\.toml
  | (?:\.|application_default_)?credentials\.json | client_secret[^/]*\.json
  | config/(?:master\.key | secrets\.yml | credentials/[^/]+\.key) | wp-config\.php | etc/g?shadow-?
  | id_(?:rsa|dsa|ecdsa|ed25519)(?:_sk)? | [^/]+\.(?:p12|pfx|jks|keystore|keytab|ppk|kdbx|keychain-db)
  | (?:\.gnupg | \.password-store | \.local/share/(?:keyrings|kwalletd))/.+
  | logins\.json | key[34]\.db | cookies\.sqlite | Login[ ]Data
"""
_COPIES = r"(?:~|\.(?:bak|backup|old|orig|save|swp|gz|bz2|xz|zst))*"
_NAMED = re.compile(rf"/(?:{_NAMES}){_COPIES}\Z", re.VERBOSE | re.IGNORECASE)
_ONLY_SHOWS_ONE = re.compile(
    r"(?:\A|[._-])(?:examples?|samples?|template|tmpl|tpl|dist|defaults|schema)(?:\Z|[._-])"
    r"|\.(?:md|mdx|rst|adoc|html?|[cm]?[jt]sx?|py|go|rs)\Z",
    re.IGNORECASE,
)

_ARMOUR = re.compile(r"^-{4,5} ?BEGIN ([A-Z0-9 ]+?) ?-{4,5}\s*$.*?(?:^-{4,5} ?END \1 ?-{4,5}|\Z)", re.M | re.S)
_BARE_KEY = re.compile(r"\s*+(?:#.*+\s++)*+(?:PuTTY-User-Key-File-\d+:|AGE-SECRET-KEY-1\w{58})")
_DER_KEY = re.compile(rb"0(?:\x82(..)|\x81?(.))(?=\x02\x01[\0\1](?:\x02[\x81\x82]|\x04[ 0B]|0.\x06))", re.DOTALL)
_OPENSSL_NOTES = ("Bag Attributes", "Key Attributes", "Certificate:", "Private-Key:", "RSA Private-Key:")
# In these, a real key is there to be used.
_SETTINGS = (".pem", ".key", ".crt", ".p8", ".ovpn", ".conf", ".json", ".yaml", ".yml")
_REAL_KEY = re.compile(
    r"PRIVATE KEY-----(?:\\[rn]|\s)++(?:Proc-Type:|[A-Za-z0-9+/]{64})|^PrivateKey *= *\S{43}=", re.MULTILINE
)


def is_named_as_credential(url: str) -> bool:
    path = os.fsdecode(unquote_bytes(url)) if "%" in url else url
    return not url.endswith("/") and bool(_NAMED.search(path)) and not _ONLY_SHOWS_ONE.search(url_name(url))


def is_credential_file(url: str, data: bytes) -> bool:
    """For the bytes of a local file that are not going to be parsed."""
    real = file_url(os.path.realpath(file_path(url)))
    if is_named_as_credential(url) or is_named_as_credential(real):
        return True
    return len(data) <= LARGEST_KEY and (is_binary_key(data) or is_private_key(real, data.decode(errors="replace")))


def is_binary_key(data: bytes) -> bool:
    """DER: one sequence, of the version 0 or 1 and then a large number, a curve's key or an algorithm."""
    found = _DER_KEY.match(data)
    return found is not None and int.from_bytes(found[1] or found[2]) == len(data) - found.end()


def is_private_key(url: str, text: str) -> bool:
    """Not a text that shows one among other things."""
    if _BARE_KEY.match(text):
        return True
    if url_name(url).lower().endswith(_SETTINGS) and _REAL_KEY.search(text):
        return True
    if not any("PRIVATE KEY" in label for label in _ARMOUR.findall(text)):
        return False
    around = _ARMOUR.sub("", text).strip()
    return not around or around.startswith(_OPENSSL_NOTES) or url.endswith((".pem", ".key"))
