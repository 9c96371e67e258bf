"""`tuner replay`: what happened in that game?"""
