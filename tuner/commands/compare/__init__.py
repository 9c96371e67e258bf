"""`tuner compare`: is this variant really different, and by how much?"""
