"""What every format shares: decoding, cleaning, and the lines that become a `Content`."""
