ringvp_add_subfolders()
