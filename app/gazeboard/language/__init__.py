"""Selection to words. Pure: there is no Qt, OpenCV or thread."""
