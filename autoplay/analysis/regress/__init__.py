"""Did anything move since the baseline?"""
