"""Open Board Format, packages, editing and navigation. Pure: there is no Qt, OpenCV or thread."""
