"""What a server's admins can do. Each action goes in `admin_log`."""
