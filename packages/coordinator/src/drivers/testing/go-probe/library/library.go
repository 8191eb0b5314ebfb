package library

const Name = "beside"
