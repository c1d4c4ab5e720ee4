"""What a server's admins can do. Each deed goes in `admin_log`."""
