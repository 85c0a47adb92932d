"""What people do across apps, each as one function that calls downward."""
