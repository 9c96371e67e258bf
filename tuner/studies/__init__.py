"""What the commands' studies share: measuring, estimating, rotating seats and fitting skills."""
