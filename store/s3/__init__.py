"""What a `Bucket` needs to speak to an S3 server."""
