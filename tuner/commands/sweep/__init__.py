"""`tuner sweep`: what changes as these settings change?"""
