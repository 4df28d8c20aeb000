#!/bin/sh
# Puts what training needs into DIR: PyTorch, the model as its makers published it, and public text.
set -eu
[ $# -eq 1 ] || { echo "usage: fetch.sh DIR" >&2; exit 2; }
mkdir -p "$1"
cd "$1"

[ -d python ] || micromamba create -q -y -p "$PWD/python" -c conda-forge python=3.12 pytorch-cpu=2.13 numpy safetensors tokenizers
model=ibm-granite/granite-embedding-107m-multilingual/resolve/d6cffd338414d6a1c1f5decfad5fec62eebc90d5
curl -fsSL --remote-name-all "${HF_ENDPOINT:-https://huggingface.co}/$model/{tokenizer.json,model.safetensors}"

tar -xzf "$(npm pack --silent lucide-static@1.94.0)" --strip-components 1 package/tags.json # ISC
# Debian's archive drops old versions, so these cannot be pinned.
# They were libreoffice-help-en-us 4:7.4.7-1+deb12u14 (MPL-2.0) and wamerican-small 2020.12.07-2 (SCOWL's licence).
apt-get -qq -o APT::Sandbox::User="$(id -un)" download libreoffice-help-en-us wamerican-small
for package in *.deb; do dpkg-deb -x "$package" debian; done
ln -sfn debian/usr/share/libreoffice/help/en-US/text help
cp debian/usr/share/dict/american-english-small words.txt
