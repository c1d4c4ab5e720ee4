"""What members see: text, buttons and pictures, made from plain values."""
