"""What members do. Each operation is a plain function of one `Transaction`, run by `House`."""
