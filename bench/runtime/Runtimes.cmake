# Drivers and peers.
