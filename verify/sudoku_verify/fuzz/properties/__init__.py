"""Every `Property` in these modules is run by `fuzz`, and by the tests."""
