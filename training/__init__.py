"""The seeded scripts that make the card models. make.sh runs them."""
