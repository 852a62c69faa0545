#!/usr/bin/env bash
# Makes the two card models, in about 45 minutes of one core. From the top of the project:
#
#   pip install ".[photo]" torch onnx PySide6-Essentials
#   training/make.sh WORK PHOTOS
#
# WORK is a folder to work in. PHOTOS holds four-index/, two-index/ and labels.csv, whose columns are
# photo,card,left,top,right,bottom.
#
# The steps are seeded, but will not give the shipped files bit for bit. The first round of those saw 6,000
# scenes with plainer jokers and courts than these draw, and the later rounds saw only the other 5,000.
set -euo pipefail
work=$1 photos=$2

training/fetch.sh "$work"
python -m training.render "$work" 1 6000
python -m training.train "$work" finder 3000
python -m training.train "$work" classifier 2000
python -m training.real "$work" "$photos"
python -m training.render "$work" 3 5000
python -m training.train "$work" classifier 2600 --round 2 --rate 0.8
python -m training.train "$work" classifier 1000 --round 3 --rate 0.35
