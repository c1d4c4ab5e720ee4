"""Work that no interaction asks for."""
