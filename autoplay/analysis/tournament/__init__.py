"""Which way of playing is best, and how sure is that?"""
