"""The draft, keyboards, predictors and language packs. Pure: there is no Qt, OpenCV or thread."""
